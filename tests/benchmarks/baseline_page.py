"""The plain way to write such a page: stock Streamlit, scikit-learn and `st.plotly_chart`."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

power = st.slider("log C", -2.0, 2.0, 0.0, 0.1)
noise = st.radio("Noise", [0.2, 0.3], horizontal=True)
X, y = make_moons(300, noise=noise, random_state=0)
model = make_pipeline(PolynomialFeatures(3), LogisticRegression(C=10**power)).fit(X, y)
xs = np.linspace(-2, 3, 100)
grid = np.stack(np.meshgrid(xs, xs), axis=-1).reshape(-1, 2)
contour = go.Contour(x=xs, y=xs, z=model.predict_proba(grid)[:, 1].reshape(100, 100))
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
st.plotly_chart(go.Figure([contour, points], {"title": f"{power} {noise}"}))
