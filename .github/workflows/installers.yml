# Builds each installer on its own system, installs it there, and runs e2e/installed/smoke.spec.ts against it.
name: Installers

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run package
        env:
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}
      - name: Install
        shell: pwsh
        run: |
          $setup = (Get-Item release/*-setup.exe).FullName
          if ((Start-Process $setup /S -Wait -PassThru).ExitCode) { throw 'The installer failed.' }
          $folder = "$env:LOCALAPPDATA\Programs\robot-nxt-control"
          "TEST_INSTALLED_LAUNCHERS=$folder", "TEST_INSTALLED_APP=$folder\Robot NXT Control.exe" >> $env:GITHUB_ENV
      - run: npx playwright test --config e2e/installed smoke
      - name: Upgrade while a motor runs, then uninstall
        shell: pwsh
        run: |
          $folder = $env:TEST_INSTALLED_LAUNCHERS
          $env:NXT_CONNECTION = 'sim'
          $run = Start-Process "$folder\robot-nxt-control.exe" 'call run_motor port=B power=30' -PassThru
          Start-Sleep 10
          if ($run.HasExited) { throw 'The motor did not start.' }
          $setup = (Get-Item release/*-setup.exe).FullName
          if ((Start-Process $setup /S -Wait -PassThru).ExitCode) { throw 'The upgrade failed.' }
          if (-not $run.HasExited) { throw 'The upgrade left the run going.' }
          Start-Process "$folder\Uninstall Robot NXT Control.exe" /S -Wait
          if (Test-Path $env:TEST_INSTALLED_APP) { throw 'The app is still there.' }
          if (-not (Test-Path ~/.robot-nxt-control)) { throw 'The data is gone.' }
      - uses: actions/upload-artifact@v5
        with: { name: windows, path: release/*-setup.exe, if-no-files-found: error }

  macos:
    strategy:
      fail-fast: false
      matrix:
        # One for each processor, since npm installs only the builder's own USB binary.
        runner: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TEST_INSTALLED_APP: /Applications/Robot NXT Control.app/Contents/MacOS/Robot NXT Control
      TEST_INSTALLED_LAUNCHERS: /Applications/Robot NXT Control.app/Contents/Resources/bin
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run package
        env:
          CSC_LINK: ${{ github.event_name != 'pull_request' && secrets.CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ secrets.CSC_KEY_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          # Or a pull request's build would lack even the ad hoc signature.
          CSC_FOR_PULL_REQUEST: true
      - name: Install
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/dmg" release/*.dmg
          ditto "$RUNNER_TEMP/dmg/Robot NXT Control.app" '/Applications/Robot NXT Control.app'
          hdiutil detach "$RUNNER_TEMP/dmg"
          codesign --verify --deep --strict '/Applications/Robot NXT Control.app'
      - run: npx playwright test --config e2e/installed smoke
      - uses: actions/upload-artifact@v5
        with: { name: '${{ matrix.runner }}', path: release/*.dmg, if-no-files-found: error }

  linux:
    # This release restricts user namespaces, which Chromium's sandbox has to get past.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run package
      - name: Install and test the deb
        env:
          TEST_INSTALLED_APP: /opt/robot-nxt-control/robot-nxt-control-app
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb ./release/*.deb
          xvfb-run -a npx playwright test --config e2e/installed smoke
          sudo apt-get purge -y robot-nxt-control
      - name: Open the AppImage once, and test its shims
        run: |
          TEST_INSTALLED_APP=$(realpath release/*.AppImage)
          export TEST_INSTALLED_APP TEST_INSTALLED_LAUNCHERS=$HOME/.robot-nxt-control/bin
          xvfb-run -a timeout 20 "$TEST_INSTALLED_APP" || test $? = 124
          xvfb-run -a npx playwright test --config e2e/installed smoke
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            release/*.deb
            release/*.AppImage
          if-no-files-found: error
