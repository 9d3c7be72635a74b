from tiling.conftest import folder, run_flow

__all__ = ["folder", "run_flow"]
