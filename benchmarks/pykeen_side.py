"""Train PyKEEN's ComplEx on a folder of triples, and print the seconds and the test MRR.

The recipe is ours as far as PyKEEN has it: all entities as rivals, inverse triples, N3 and Adagrad.
"""

import json
import sys
import time

import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import ComplEx
from pykeen.training import LCWATrainingLoop
from pykeen.triples import TriplesFactory

folder, settings = sys.argv[1], {"epochs": 20, "rate": 0.1, "weight": 0.01}
settings |= json.loads(sys.argv[2]) if len(sys.argv) > 2 else {}
train = TriplesFactory.from_path(f"{folder}/train.txt", create_inverse_triples=True)
ids = {"entity_to_id": train.entity_to_id, "relation_to_id": train.relation_to_id}
valid, test = (
    TriplesFactory.from_path(f"{folder}/{part}.txt", **ids) for part in ("valid", "test")
)
small = {"std": 0.001}
model = ComplEx(
    triples_factory=train,
    embedding_dim=256,
    loss="crossentropy",
    regularizer="powersum",
    regularizer_kwargs={"p": 3, "weight": settings["weight"]},
    entity_initializer=lambda x: torch.nn.init.normal_(x, **small),
    relation_initializer=lambda x: torch.nn.init.normal_(x, **small),
    random_seed=0,
)
optimizer = torch.optim.Adagrad(model.get_grad_params(), lr=settings["rate"])
loop = LCWATrainingLoop(model=model, triples_factory=train, optimizer=optimizer)
start = time.perf_counter()
loop.train(train, num_epochs=settings["epochs"], batch_size=256, use_tqdm=False, pin_memory=False)
seconds = time.perf_counter() - start
known = [train.mapped_triples, valid.mapped_triples]
result = RankBasedEvaluator().evaluate(
    model, test.mapped_triples, batch_size=256, additional_filter_triples=known, use_tqdm=False
)
print(json.dumps([seconds, result.get_metric("both.realistic.inverse_harmonic_mean_rank")]))
