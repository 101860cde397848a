"""Cloudfin Club."""
