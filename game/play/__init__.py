"""The rules of each activity, with no screen: race, lab, lessons and editing."""
