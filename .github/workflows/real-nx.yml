# The acceptance loop in Siemens NX itself. The runner needs NX, PowerShell 7, and NX_RUN_JOURNAL set to run_journal.exe.
name: Real NX

on:
  workflow_dispatch:
    inputs:
      iterations:
        description: How many runs
        type: number
        default: 20

permissions:
  contents: read

concurrency: real-nx

jobs:
  acceptance:
    runs-on: [self-hosted, windows, nx]
    timeout-minutes: 90
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: npm ci
      - name: Start the bridge, and run the loop
        env:
          ITERATIONS: ${{ inputs.iterations }}
          ROBOT_HOME: ${{ runner.temp }}\robot-home
          NX_MCP_WORKSPACE: ${{ runner.temp }}\nx-workspace
          NX_MCP_STATE_DIR: ${{ runner.temp }}\nx-state
          NX_MCP_BRIDGE_STOP_FILE: ${{ runner.temp }}\nx-workspace\stop
          NX_MCP_ALLOW_UNVERIFIED_PYTHON_BRIDGE: '1'
        run: |
          if (-not $env:NX_RUN_JOURNAL) { throw 'Set NX_RUN_JOURNAL to the full path of run_journal.exe.' }
          $workspace = (New-Item -ItemType Directory -Force $env:NX_MCP_WORKSPACE).FullName
          node dist/cli.cjs nx journal "$env:RUNNER_TEMP\nx-journal"
          $nx = Start-Process $env:NX_RUN_JOURNAL "`"$env:RUNNER_TEMP\nx-journal\start_nx_bridge.py`"" -PassThru `
            -RedirectStandardOutput "$workspace\journal.log" -RedirectStandardError "$workspace\journal-errors.log"
          try {
            $deadline = (Get-Date).AddMinutes(5)
            while (-not (Test-Path "$env:NX_MCP_STATE_DIR\bridge.json")) {
              if ($nx.HasExited -or (Get-Date) -gt $deadline) { throw 'The bridge did not start. See journal-errors.log.' }
              Start-Sleep 1
            }
            node dist/cli.cjs nx smoke --backend bridge --workspace $workspace --iterations $env:ITERATIONS --run-prefix acceptance |
              Tee-Object "$workspace\report.json"
            if ($LASTEXITCODE) { throw 'The acceptance loop failed.' }
          } finally {
            New-Item -Force $env:NX_MCP_BRIDGE_STOP_FILE | Out-Null
            node dist/cli.cjs hub stop
            if (-not $nx.WaitForExit(120000)) { $nx.Kill($true); throw 'The stop file did not end the bridge.' }
          }
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: real-nx
          path: ${{ runner.temp }}\nx-workspace
