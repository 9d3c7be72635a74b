"""Tests of `voxflow batch`."""
