"""The app's vocabulary. A view lists, under its numbers, the terms and symbols that it uses."""

import re
import unicodedata
from functools import lru_cache

from ui.controls.markup import tag
from ui.controls.typeset import latex, with_math

TERMS = {
    "0/1 loss": "1 for a misclassified sample, and 0 otherwise. Its mean is the error rate.",
    "accuracy": "The share of samples whose class is predicted correctly.",
    "AP": "Average precision: precision, averaged over the steps by which recall grows.",
    "argmax": "The class with the highest score.",
    "AUC": "The area under the ROC curve: the chance that a positive outranks a negative.",
    "average precision": "Precision, averaged over the steps by which recall grows.",
    "balanced accuracy": "The mean of the two classes' recalls.",
    "batch": "The few samples from which a stochastic step estimates the gradient.",
    "Bernoulli": "An outcome that is 1 with probability $p$, and 0 otherwise.",
    "BFGS": "A solver that estimates the Hessian from past steps. L-BFGS keeps only the last few.",
    "Brier score": "The mean squared difference between probability and label. Lower is better.",
    "calibration": "Whether a share $p$ of the samples given probability $p$ are positive.",
    "categorical": "An outcome that is class $k$ with probability $p_k$; or a column of labels.",
    "class weight": "A factor on the loss of every sample in one class.",
    "condition number": "The Hessian's largest eigenvalue over its smallest.",
    "confusion matrix": "Counts of samples by true class and predicted class.",
    "convex": "Never curving downwards, so that any local minimum is a global one.",
    "cost-sensitive": "Counting one kind of error as worse than the other.",
    "cross-entropy": r"One sample's loss: $-\ln$ of the probability given to its true class.",
    "cross-validated": "Scored on each fold in turn, by a fit to the other folds.",
    "decision boundary": "Where the prediction changes from one class to another.",
    "eigenvalue": "The objective's curvature along one of the Hessian's own axes.",
    "elastic net": "An L1 and an L2 penalty together. The L1 ratio is L1's share of the strength.",
    "epoch": "As much work as reading every training sample once.",
    "F1": "The harmonic mean of precision and recall.",
    "false negative": "A positive sample that is predicted negative.",
    "false positive": "A negative sample that is predicted positive.",
    "false positive rate": "The share of negatives that are predicted positive.",
    "feature": "One measurement that the model predicts from.",
    "fold": "One of the parts into which cross-validation splits the samples.",
    "GD": "Gradient descent.",
    "gradient": "The vector of first derivatives, which points in the steepest uphill direction.",
    "held-out": "Kept out of the fit, so as to test it fairly.",
    "Hessian": "The matrix of the objective's second derivatives: its curvature.",
    "intercept": "The log-odds when every feature is 0. It is not penalised.",
    "IRLS": "Iteratively reweighted least squares: Newton's method, seen as regressions.",
    "Jacobian": "The matrix of each output's derivative with respect to each input.",
    "L1": r"The penalty $\lambda \sum_j |w_j|$, also called the lasso.",
    "L2": r"The penalty $\frac{\lambda}{2} \sum_j w_j^2$, also called ridge.",
    "leakage": "Test samples shaping the model that they are meant to test.",
    "learning rate": "How far a step goes for each unit of gradient.",
    "least squares": "Fitting by the smallest sum of squared errors.",
    "likelihood": "The probability that the model gives to the observed labels.",
    "line search": "Shortening a step until it lowers the objective by enough.",
    "log loss": "The mean cross-entropy of the samples. Lower is better.",
    "log-likelihood": "The logarithm of the likelihood: $-n$ times the log loss.",
    "log-odds": r"$z = \ln(p / (1 - p))$, which the model takes to be linear in the features.",
    "majority": "The commoner class.",
    "MAP": "Maximum a posteriori: the weights at the posterior's peak.",
    "maximum likelihood": "The weights that make the observed labels most probable.",
    "MCC": "Matthews correlation coefficient, between the predicted and the true class.",
    "minority": "The rarer class.",
    "momentum": "Carrying a share of each step over into the next.",
    "non-differentiable": "Having no single slope, as $|w|$ has none at 0.",
    "objective": "What a solver minimises: the log loss plus the penalty.",
    "odds": "$p / (1 - p)$: how many times likelier an outcome is than not.",
    "odds ratio": "The factor $e^w$ by which one more unit of a feature multiplies the odds.",
    "one-vs-rest": "A binary classifier for each class. The highest probability wins.",
    "optimistic bias": "How much better a score looks than it would on new samples.",
    "overfitting": "Fitting the training samples' noise, and so doing worse on new samples.",
    "oversampling": "Adding samples of the minority class to the training set.",
    "penalty": "A cost on the size of the weights, which is added to the loss.",
    "polynomial": "Polynomial features are the features' powers and products, up to some degree.",
    "posterior": "Belief about a weight after the data: proportional to prior times likelihood.",
    "precision": "The share of predicted positives that are positive.",
    "prevalence": "The share of samples that are positive.",
    "prior": "Belief about a weight before any data.",
    "prior correction": "Shifting the log-odds back to the true class rate after rebalancing.",
    "proximal": "Of a step: it shrinks each weight towards 0, and stops at 0.",
    "quasi-complete separation": "Some boundary separates all the samples that are not on it.",
    "query point": "The place at which the models are asked for a prediction.",
    "recall": "The share of positives that are predicted positive: the true positive rate.",
    "regularization": "Keeping the weights small with a penalty, against overfitting.",
    "ROC": "The true positive rate against the false positive rate, over every threshold.",
    "SAG": "Stochastic average gradient: follows the mean of each batch's last gradient.",
    "SAGA": "SAG with an unbiased estimate and a proximal step.",
    "sample": "One observation, with its features and its label: a row of a table.",
    "semidefinite": "Of the Hessian: no direction curves downwards, though some may be flat.",
    "separable": "A boundary has every sample on its own side. If it is straight: linearly so.",
    "SGD": "Stochastic gradient descent: one batch at a time.",
    "sigmoid": r"$\sigma(z) = 1 / (1 + e^{-z})$, which turns log-odds into a probability.",
    "SMOTE": "Synthetic minority oversampling: new samples between neighbouring ones.",
    "soft thresholding": "Moving a weight a fixed distance towards 0, but not past it.",
    "softmax": "Turns a score for each class into probabilities that sum to 1.",
    "specificity": "The share of negatives that are predicted negative.",
    "standardised": "Shifted and scaled to mean 0 and standard deviation 1.",
    "subgradient": "The slope of any line that touches a convex function from below.",
    "surrogate loss": "A loss that is easy to minimise, used in place of the 0/1 loss.",
    "test sample": "A sample that is kept out of the fit, so as to test it fairly.",
    "threshold": "The probability from which a sample is predicted positive.",
    "true positive rate": "The share of positives that are predicted positive: the recall.",
    "undersampling": "Dropping samples of the majority class from the training set.",
    "working response": "What IRLS regresses on the features: $z + (y - p) / (p(1 - p))$.",
    "Youden": "Youden's index is the true positive rate less the false positive rate.",
}
# Those that mean one thing on every page. A view defines any other where it uses it.
SYMBOLS = {
    "b": "The intercept.",
    "C": r"scikit-learn's inverse regularization strength, $1 / (\lambda n)$.",
    "g": "The gradient of the objective.",
    "H": "The Hessian of the objective.",
    "J": "The objective: the log loss plus the penalty.",
    "K": "The number of classes.",
    "n": "The number of samples.",
    "p": "A predicted probability.",
    "S": "The diagonal matrix of IRLS weights, $p(1 - p)$.",
    "w": "A weight, or in bold the vector of weights.",
    "x": "A feature, or in bold a sample's vector of features.",
    "X": "The matrix of features, with a row for each sample.",
    "y": "A label: 1 if the sample is in the class, and 0 if not.",
    "z": "A score, linear in the features. With two classes it is the log-odds.",
    "η": "The learning rate.",
    "θ": "All the parameters: the weights and the intercept.",
    "λ": "The regularization strength: how heavily the penalty counts.",
    "σ": "The sigmoid.",
}
_MARKUP = re.compile(r"<[^>]*>")
_LETTERS = re.compile(r"<mi\b[^>]*>(.)</mi>")
# Only capitals are matched by case. A pattern that opens with its word is found far sooner.
_PATTERNS = {
    term: re.compile(rf"{word}(?<!\w{word})s?\b")
    for term in TERMS
    for word in [re.escape(term if term.isupper() else term.lower())]
}


def explain(*html: str) -> str:
    """A folded list of the terms that appear in some markup, and of its formulas' symbols."""
    markup = " ".join(html)
    text = _MARKUP.sub(" ", markup)
    lowered = text.lower()
    terms = (t for t in TERMS if _PATTERNS[t].search(text if t.isupper() else lowered))
    letters = unicodedata.normalize("NFKC", "".join(_LETTERS.findall(markup)))  # Bold to plain.
    symbols = (s for s in SYMBOLS if s in letters or (not s.isascii() and s in text))
    return _listed(tuple(symbols), tuple(terms))


@lru_cache(maxsize=128)
def _listed(symbols: tuple[str, ...], terms: tuple[str, ...]) -> str:
    meanings: list[tuple[str, str]] = [(latex(s), SYMBOLS[s]) for s in symbols] + [
        (t, TERMS[t]) for t in terms
    ]
    entries = (tag("dt", name) + tag("dd", with_math(meaning)) for name, meaning in meanings)
    summary = tag("summary", "What the terms and symbols mean")
    return tag("details", summary, tag("dl", *entries), id="terms") if meanings else ""
