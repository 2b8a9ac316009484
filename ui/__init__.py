"""What the pages share: controls and URL state, the live chart, figures and lessons."""
