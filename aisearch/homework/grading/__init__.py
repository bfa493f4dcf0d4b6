"""`aisearch grade`: from a download of submissions to marks, feedback and a report."""
