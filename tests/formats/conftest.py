collect_ignore = ["v1", "v2", "v3"]  # The pytest plugin would play the kept clip, which is a sample of a failure.
