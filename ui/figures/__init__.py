"""Plotly figures. They draw what core computed."""
