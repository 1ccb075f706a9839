appId: org.robot-nxt-control.app
productName: Robot NXT Control
executableName: robot-nxt-control
directories:
  output: release
files:
  - dist/**
# Both native modules ship binaries that Electron can load as they are.
npmRebuild: false
linux:
  category: Education
