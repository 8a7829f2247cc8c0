"""Sphinx builds the site from the pages here and from the docstrings: ``python run.py docs``."""

import skgraph

project, release = "skgraph", skgraph.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx.ext.viewcode"]
root_doc, myst_heading_anchors, default_role = "contents", 3, "literal"
autodoc_typehints, napoleon_use_ivar = "none", True
autodoc_default_options = {"members": True, "inherited-members": True}
html_theme_options = {"page_width": "1200px"}


def setup(app):
    """scikit-learn's own methods are documented by scikit-learn."""

    def skip(app, what, name, member, skipped, options):
        return skipped or (getattr(member, "__module__", "") or "").startswith("sklearn")

    app.connect("autodoc-skip-member", skip)
