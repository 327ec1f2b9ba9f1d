"""Every interval that we report is a 95% one."""

Z_95 = 1.959963984540054  # standard errors on either side
