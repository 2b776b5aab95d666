"""Tables, diagrams and plots for notebook cells and paper."""
