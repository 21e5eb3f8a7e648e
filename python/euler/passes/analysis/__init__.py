"""What the passes of the tuned method want to know about a function. Nothing here changes it."""
