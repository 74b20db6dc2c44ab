"""Trains LoRA adapters for Overrule's lessons."""
