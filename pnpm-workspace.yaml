packages:
  - packages/*
  - apps/*
engineStrict: true
updateNotifier: false
ignoredBuiltDependencies:
  - esbuild
  - "@swc/core"
  - protobufjs
