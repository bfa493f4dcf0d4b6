"""Everything that shows a run. A run becomes a scene, and painters paint the scene."""
