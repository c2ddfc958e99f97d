"""Next-token prediction (lectures 11 and 12).

`word_model` and `gpt2` each turn a prompt into one score per token. `next_token` holds all that
follows from the scores, for both: probabilities, the table and the sampler.
"""
