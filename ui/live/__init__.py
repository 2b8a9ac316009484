"""The one component that shows a page, and its link to Streamlit."""
