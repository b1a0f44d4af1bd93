models:
  - name: request_groups
    description: >
      One row per trial of a task, or per group of task-less requests of nearly equal cost and score.
  - name: configurations
    description: One row per workload, provider, model and effort, with its label and listed prices.
  - name: task_means
    description: One row per workload, configuration and task, averaged over the trials with a cost.
  - name: workload_tasks
    description: One row per workload and task, with its difficulty and whether ranks rest on it.
  - name: configuration_coverage
    description: One row per workload and configuration, with its tasks and why it has no rank.
  - name: cost_samples
    description: One row per task, or group of requests, on which a configuration is measured.
  - name: shared_task_means
    description: The rows of `task_means` that have a cost, on tasks where another row has one too.
