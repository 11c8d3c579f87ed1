title: Desktop
doc: >-
  See the screen, and use the pointer and the keyboard. [The desktop](../desktop.md) explains coordinates, keys and each system.
errors:
  desktop_unavailable: There is no desktop that rolebox can use, as on Wayland.
  permission_denied: The operating system has not granted input or screen capture.
  stale_screenshot: The screenshot's id is unknown or too old, or its window or the displays have changed. No input was sent.
  focus_refused: The window did not take the focus. No input was sent.
tools:
  computer_status:
    summary: Say whether the desktop can be used, and where the pointer is.
    effects: &looks {read_only: true, open_world: false}
    params:
      dry_run: &dry {type: boolean, default: false, hidden: true, doc: Do nothing.}
      timeout_ms: &timeout {type: integer, min: 1, max: 120000, default: 15000, hidden: true, doc: "It includes the wait for earlier calls, but not the time that a drag or a long text takes."}
  computer_permissions:
    summary: Check the system's permissions for input and capture.
    effects: &keeps {read_only: false, destructive: false, open_world: false}
    params:
      request: {type: boolean, default: false, summary: Ask the user for missing ones.}
      dry_run: *dry
      timeout_ms: *timeout
  computer_windows:
    summary: "List visible windows: id, app, title, bounds."
    effects: *looks
    params:
      app: {type: string, min: 1, max: 500, summary: Part of the app or title.}
      dry_run: *dry
      timeout_ms: *timeout
  computer_displays:
    summary: List the displays.
    effects: *looks
    params:
      dry_run: *dry
      timeout_ms: *timeout
  computer_screenshot:
    summary: Capture the main display, or one window, display or region.
    effects: *keeps
    params:
      window_id: &window {type: integer, min: 1}
      display: {type: integer, min: 0}
      region:
        type: object
        params:
          x: &coordinate {type: number, required: true, min: -100000, max: 100000}
          y: *coordinate
          w: &length {type: number, required: true, min: 0.5, max: 100000}
          h: *length
      path: {type: string, max: 1000, hidden: true, doc: A new PNG file to save to.}
      dry_run: *dry
      timeout_ms: *timeout
    errors: [desktop_unavailable, permission_denied, not_found, path_denied]
  computer_focus:
    summary: Bring a window forward.
    effects: *keeps
    params:
      window_id: {type: integer, required: true, min: 1}
      dry_run: *dry
      timeout_ms: *timeout
    errors: [not_found, focus_refused]
  computer_click:
    summary: Click. x and y are pixels of the image screenshot_id, else screen units.
    effects: &acts {read_only: false, destructive: true, open_world: true, workspace: true}
    params:
      x: *coordinate
      y: *coordinate
      screenshot_id: &shot {type: string, min: 1, max: 100}
      window_id: *window
      button: {type: string, enum: [left, right, middle]}
      clicks: {type: integer, min: 1, max: 3}
      modifiers: &modifiers {type: array, max: 4, items: {type: string, max: 40}, doc: "Keys to hold meanwhile: ctrl, shift, alt or cmd."}
      screenshot: &look {type: boolean, default: false, summary: Return one afterwards.}
      dry_run: *dry
      timeout_ms: *timeout
    errors: &inputErrors [stale_screenshot, focus_refused, not_found, permission_denied]
  computer_move:
    summary: Move the pointer; coordinates as for computer_click.
    effects: *keeps
    params:
      x: *coordinate
      y: *coordinate
      screenshot_id: *shot
      window_id: *window
      screenshot: *look
      dry_run: *dry
      timeout_ms: *timeout
    errors: *inputErrors
  computer_scroll:
    summary: Turn the wheel, at x and y or at the pointer.
    effects: *acts
    params:
      direction: {type: string, required: true, enum: [up, down, left, right]}
      amount: {type: integer, min: 1, max: 100, default: 3}
      x: &optional {type: number, min: -100000, max: 100000}
      y: *optional
      screenshot_id: *shot
      window_id: *window
      modifiers: *modifiers
      screenshot: *look
      dry_run: *dry
      timeout_ms: *timeout
    errors: *inputErrors
  computer_drag:
    summary: Drag with the left button.
    effects: *acts
    params:
      from_x: *coordinate
      from_y: *coordinate
      to_x: *coordinate
      to_y: *coordinate
      screenshot_id: *shot
      window_id: *window
      modifiers: *modifiers
      screenshot: *look
      duration_ms: {type: integer, min: 100, max: 5000, default: 500, hidden: true}
      dry_run: *dry
      timeout_ms: *timeout
    errors: *inputErrors
  computer_type:
    summary: Type text into window_id, or the focused window.
    effects: *acts
    params:
      text: {type: string, required: true, min: 1, max: 20000, doc: "A newline presses Return, and a tab Tab."}
      window_id: *window
      screenshot: *look
      dry_run: *dry
      timeout_ms: *timeout
    errors: &keyErrors [focus_refused, not_found, permission_denied]
  computer_key:
    summary: Press a chord, such as ["ctrl","shift","t"] or ["return"].
    effects: *acts
    params:
      keys: {type: array, required: true, min: 1, max: 5, items: {type: string, min: 1, max: 40}}
      window_id: *window
      screenshot: *look
      dry_run: *dry
      timeout_ms: *timeout
    errors: *keyErrors
