"""The data that ships with keyboard-app. NOTICE gives its sources and licences."""
