works in a window through its screenshot:
  fixtures: [desktop]
  steps:
    - tool: computer_status
      text: ['"supported":true']
    - tool: computer_permissions
      text: ["Input permission: permitted."]
    - tool: computer_displays
      text: ['"width":1280,"height":720']
    - tool: computer_windows
      args: {app: PAD}
      match: ['^${pad}\t.*\tpad\t400x300 at \d+,\d+$']
      not: [cover]
    - tool: computer_focus
      args: {window_id: "${#pad}"}
      text: [Focused]
    - tool: computer_screenshot
      args: {window_id: "${#pad}"}
      image: image/png
      match: ['^400x300 pixels', '^Screenshot ID: (?P<shot>[\w-]+)\.']
    - tool: computer_move
      args: {x: 90, y: 80, screenshot_id: "${shot}"}
      check: received
      with: {events: "move@90,80"}
    - tool: computer_click
      args: {x: 100, y: 120, screenshot_id: "${shot}"}
      check: received
      with: {events: "down1@100,120 up1@100,120"}
    - tool: computer_click
      args: {x: 100, y: 120, screenshot_id: "${shot}", modifiers: [shift], screenshot: true}
      image: image/png
      text: ["The pointer is at pixel 100,120."]
      check: received
      with: {events: "shift+down1@100,120 shift+up1@100,120"}
    - tool: computer_scroll
      args: {direction: down, amount: 1}
      check: received
      with: {events: "down5@100,120 up5@100,120"}
    - tool: computer_drag
      args: {from_x: 70, from_y: 70, to_x: 300, to_y: 200, screenshot_id: "${shot}", duration_ms: 100}
      check: received
      with: {events: "down1@70,70 up1@300,200"}
    - tool: computer_type
      args: {text: "Té\n", window_id: "${#pad}"}
      check: received
      with: {events: "T é <Return>"}
    - tool: computer_key
      args: {keys: [ctrl, t]}
      check: received
      with: {events: ctrl+t}
