"""The report: the books, their findings and their coverage in one HTML file that needs nothing else."""
