import pickle

import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from sklearn import config_context
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline

from skgraph import WLKernel
from skgraph.datasets import SmilesToGraphs


def test_spelling_does_not_matter_but_bonds_and_charge_do():
    smiles = ["c1ccccc1", "C1=CC=CC=C1", "C1CCCCC1", "CC(=O)O", " OC(C)=O ", "CC(=O)[O-]"]
    pipeline = pickle.loads(pickle.dumps(make_pipeline(SmilesToGraphs(), WLKernel())))
    molecule = np.array([0, 0, 1, 2, 2, 3])
    np.testing.assert_array_equal(
        pipeline.fit_transform(smiles) == 1, molecule[:, None] == molecule
    )


def test_in_a_column_transformer():
    frame = pd.DataFrame({"smiles": ["C", "CC", "[Na+].[Cl-]"], "mass": [16, 30, 58]})
    graphs = make_pipeline(SmilesToGraphs(), WLKernel(n_iter=0, output="features", normalize=False))
    for columns in ("smiles", ["smiles"]):
        output = make_column_transformer((graphs, columns), sparse_threshold=0).fit_transform(frame)
        assert output.sum(axis=1).tolist() == [1, 2, 2]


def test_hydrogens():
    assert SmilesToGraphs(add_hydrogens=True).transform(["C"])[0].n_nodes == 5


def test_one_error_lists_every_bad_row(capfd):
    smiles = pd.Series(["CCO", "C1CC", None, "", "C(C)(C)(C)(C)C", "CC O", "N"])
    with pytest.raises(ValueError, match="5 of the SMILES") as error:
        SmilesToGraphs().transform(smiles)
    assert [f"X[{row}]" in str(error.value) for row in range(7)] == [0, 1, 1, 1, 1, 1, 0]
    assert "valence" in str(error.value)
    assert SmilesToGraphs().valid_mask(smiles).tolist() == [1, 0, 0, 0, 0, 0, 1]
    assert capfd.readouterr().err == ""
    with pytest.raises(ValueError, match="single string"):
        SmilesToGraphs().transform("CCO")


def test_dataframe_output_keeps_the_index():
    X = pd.DataFrame({"smiles": ["CC", "CO"], "dose": [1.0, 2.0]}, index=[6, 5])
    kernel = make_pipeline(SmilesToGraphs(), WLKernel())
    both = make_column_transformer((kernel, ["smiles"]), remainder="passthrough")
    frame = both.set_output(transform="pandas").fit_transform(X)
    assert frame.loc[5].tolist()[1:] == [1, 2]
    assert kernel.set_output(transform="polars").fit_transform(["CC", "CO"]).shape == (2, 2)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_global_output_setting(library):
    with config_context(transform_output=library):
        gram = make_pipeline(SmilesToGraphs(), WLKernel()).fit_transform(["CC", "CO", "CC"])
    assert gram.to_numpy()[0, 2] == 1 > gram.to_numpy()[0, 1]


@pytest.mark.parametrize("text", ["CC\u041e", "CC\nO", "CC\rO", "CC\0O", "CC\u2013O"])
def test_a_character_that_would_cut_the_molecule_short_is_invalid(text):
    assert not SmilesToGraphs().valid_mask([text])[0]


@pytest.mark.parametrize(
    ("text", "labels"), [("[2H]C([2H])([2H])O", "CO"), ("[H]/N=C/C", "NCC"), ("[H][H]", "HH")]
)
def test_hydrogens_on_other_atoms_are_no_nodes(text, labels):
    assert "".join(SmilesToGraphs().transform([text])[0].node_labels) == labels


def test_a_molecule_is_told_to_skip_the_step():
    with pytest.raises(ValueError, match="already an RDKit molecule"):
        SmilesToGraphs().transform([Chem.MolFromSmiles("CCO")])
