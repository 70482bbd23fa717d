from wuglab.models.neural.recipe import Cooling, Halving, Plateau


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


def test_a_plateau_holds_its_rate_while_the_loss_gains_and_then_cools_for_as_long():
    def steps(gaining):
        losses = [max(0, gaining - check) for check in range(1000)]
        return [share for part in run(Plateau(steps=10), losses) for share in part]

    for gaining in (10, 100):
        shares = steps(gaining)
        held, cooled = shares[10 : len(shares) // 2], shares[len(shares) // 2 :]
        assert set(held) == {1.0}
        assert len(held) >= 10 * gaining
        assert cooled == sorted(cooled, reverse=True)
        assert cooled[-1] < 0.01
    assert len(steps(0)) == 2 * 8 * 10


def test_one_bad_check_does_not_end_a_plateau():
    losses = [10 - 0.2 * check for check in range(40)] + [2] * 100
    spiked = [loss + 3 * (check == 20) for check, loss in enumerate(losses)]
    assert len(run(Plateau(steps=1), spiked)) == len(run(Plateau(steps=1), losses)) > 40
