// The canvases' colours, as #rrggbb so that an alpha can be appended. page.css has the legends'.
export const COLORS = {
  grid: "#171c24",
  line: "#2c333f",
  quiet: "#8f9bad",
  selected: "#ffffff",
  static: "#7d8aa0",
  kinematic: "#62d2a2",
  dynamic: "#f2b155",
  frozen: "#8fdcff",
  joint: "#4fc4c0",
  contact: "#f6ff7a",
  impact: "#fff3d6",
  ghost: "#b79cff",
  differs: "#ff6b7f",
  input: "#f2b155",
  keyframe: "#62d2a2",
};
