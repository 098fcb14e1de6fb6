"""The answer to "are our dice rigged?", for a channel, a file or a planned test."""
