"""Reading what a learner typed. Each reader returns what it understood and what it did not."""
