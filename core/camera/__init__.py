"""Reading paper dials with a camera. OpenCV is loaded when a card is first drawn or read."""
