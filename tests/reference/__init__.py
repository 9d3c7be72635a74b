"""Holds every filter against an independent reference."""
