self-hosted-runner:
  labels: [nx]
