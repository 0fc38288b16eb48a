params:
  title: { type: string, required: true }
  home: { type: string, required: true }
