"""States, rewards, Q-learning, policies and learner models. No Django."""
