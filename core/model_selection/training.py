"""From some of a table's rows to what an imbalance method is given."""

from dataclasses import replace

from ..datasets.dataset import Dataset
from ..imbalance import Settings, Task, Trained
from ..imbalance.registry import find_method
from ..logistic.blocks import hessian_bytes
from ..preprocessing.column_transformer import DESIGN_COPIES, ColumnTransformer
from ..preprocessing.sparse_design import filled_cells, is_mostly_zeros, sparse_design
from ..utils.arrays import Floats, Ints
from ..utils.sparse import SPARSE_CELL_BYTES, Matrix
from ..utils.supervision import FLOAT_BYTES, reserve

SPARSE_COPIES = 14  # each step that joins or reorders a sparse matrix's columns copies it
SEARCH_BYTES = 40 * 2**20  # the batches of a sparse search for neighbours
BYTES_PER_ROW = 600  # every method's scores, and their curves


def memory_to_train(rows: int, columns: int) -> int:
    """About the most bytes that any method takes, or a comparison of them all."""
    design = FLOAT_BYTES * rows * columns
    return DESIGN_COPIES * design + BYTES_PER_ROW * rows + hessian_bytes(min(rows * 2, columns))


def memory_to_train_sparse(rows: int, filled: int) -> int:
    """The same, for a sparse design matrix with so many `filled` cells in a row."""
    return (SPARSE_COPIES * SPARSE_CELL_BYTES * filled + BYTES_PER_ROW) * rows + SEARCH_BYTES


def design_matrix(encoder: ColumnTransformer, dataset: Dataset, rows: Ints) -> Matrix:
    """These rows, encoded. The indicators of many categories are kept sparse."""
    if is_mostly_zeros(encoder, len(dataset.y)):
        reserve(memory_to_train_sparse(len(dataset.y), filled_cells(encoder)))
        return sparse_design(encoder, dataset.variables, rows)
    reserve(memory_to_train(len(dataset.y), encoder.width))
    return encoder.transform(dataset.variables, rows)


def training_task(
    dataset: Dataset, rows: Ints, settings: Settings
) -> tuple[Task, ColumnTransformer]:
    """These rows as a task, and the encoder that was learned from them alone."""
    encoder = ColumnTransformer.fit(dataset, rows)
    X = design_matrix(encoder, dataset, rows)
    settings = replace(settings, categories=encoder.categories(X))
    return Task(X, dataset.y[rows], settings, is_trial=len(rows) < len(dataset.y)), encoder


def train_and_score(
    dataset: Dataset, method: str, settings: Settings, train: Ints, test: Ints
) -> tuple[Trained, Floats]:
    """A method trained on some rows, and its raw log-odds of others."""
    task, encoder = training_task(dataset, train, settings)
    trained = find_method(method).run(task)
    return trained, trained.log_odds(design_matrix(encoder, dataset, test))
