from wuglab.models.neural.recipe import Cooling, Halving


def run(schedule, outcomes):
    losses, shares = [], []
    for steps, loss in zip(schedule.rounds(losses), outcomes, strict=False):
        shares.append(steps)
        losses.append(loss)
    return shares


def test_halving_halves_after_each_epoch_without_gain_and_stops_at_the_lowest_rate():
    shares = run(Halving(steps=2, epochs=50, lowest=0.2), [3, 2, 2.5, 1, 1, 1.5, 0, 0])
    assert shares == [[share] * 2 for share in (1, 1, 1, 0.5, 0.5, 0.25)]


def test_halving_stops_after_its_last_epoch():
    assert len(run(Halving(steps=1, epochs=3, lowest=0.01), [5, 4, 3, 2, 1])) == 3


def test_cooling_takes_its_steps_and_ends_near_zero():
    shares = [share for steps in run(Cooling(200), [1, 1, 1]) for share in steps]
    assert len(shares) == 200
    assert shares[-1] < 0.01 < shares[0] < max(shares)
