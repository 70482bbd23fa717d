"""Yoyodyne's half of `training_speed.py`. It runs in Yoyodyne's own environment, and prints JSON."""

import json
import sys
import tempfile
import time

import lightning
from yoyodyne.cli.main import python_interface

WARM_UP = 3


class Clock(lightning.Callback):
    """Times the training steps after the first few, and stops the run when it has seen enough."""

    def on_train_batch_end(self, trainer, model, outputs, batch, index):
        if index + 1 == WARM_UP:
            self.start = time.perf_counter()
        elif index + 1 > WARM_UP and (seconds := time.perf_counter() - self.start) > 8:
            rate = (index + 1 - WARM_UP) * trainer.datamodule.batch_size / seconds
            print(json.dumps([sum(weight.numel() for weight in model.parameters()), rate]))
            trainer.should_stop = True


def main(path, embedding, encoder, layers, decoder, tag, batch):
    modules = "yoyodyne.models.modules"
    model = {
        "class_path": "yoyodyne.models.HardAttentionLSTMModel",
        "init_args": {
            "enforce_monotonic": True,
            "embedding_size": embedding,
            "decoder_hidden_size": decoder,
            "source_encoder": {
                "class_path": f"{modules}.LSTMEncoder",
                "init_args": {"embedding_size": embedding, "hidden_size": encoder, "layers": layers},
            },
            "features_encoder": {
                "class_path": f"{modules}.LinearEncoder",
                "init_args": {"embedding_size": embedding, "output_size": tag},
            },
        },
    }
    with tempfile.TemporaryDirectory() as folder:
        data = {"model_dir": folder, "train": path, "val": path, "features_col": 3, "batch_size": batch}
        trainer = {
            "accelerator": "cpu",
            "max_epochs": 1,
            "limit_val_batches": 0,
            "enable_progress_bar": False,
            "logger": {"class_path": "lightning.pytorch.loggers.CSVLogger"},
            "callbacks": [{"class_path": "__main__.Clock"}],
        }
        python_interface({"subcommand": "fit", "fit": {"model": model, "data": data, "trainer": trainer}})


if __name__ == "__main__":
    main(sys.argv.pop(1), *json.loads(sys.argv.pop(1)))
