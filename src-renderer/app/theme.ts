import { Badge, Button, createTheme, Modal, Paper, Select } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'cyan',
  primaryShade: 9,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: Badge.extend({ defaultProps: { variant: 'light', radius: 'sm' } }),
    Button: Button.extend({ defaultProps: { size: 'xs' } }),
    Modal: Modal.extend({ defaultProps: { yOffset: 32, closeButtonProps: { 'aria-label': 'Close' } } }),
    Paper: Paper.extend({ defaultProps: { withBorder: true } }),
    // Never the system's own list, which would swallow a click on STOP.
    Select: Select.extend({ defaultProps: { allowDeselect: false, size: 'xs' } }),
  },
});
