"""What every tab is made with: navigation, text, widgets and feedback."""
