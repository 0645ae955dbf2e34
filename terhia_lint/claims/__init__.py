"""Numbers anywhere but at the place that decides them, each compared and accounted for."""
