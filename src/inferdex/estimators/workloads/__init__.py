"""What a workload costs under each configuration, how surely, and what it will cost next."""
