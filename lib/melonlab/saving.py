"""A Jupyter server extension: a saved notebook keeps each figure's picture, not its widget.

A widget dies with its kernel, and a saved reference to one reopens as "model not found".
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
OURS = "melonlab"  # the key in an output's metadata that marks it as one of the course's


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove the widget entry from the course's own outputs, and leave other widgets alone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if OURS in output.get("metadata", {}):
                output["data"].pop(WIDGET, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook":
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
