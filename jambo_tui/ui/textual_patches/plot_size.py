"""A plot of any size. Plotext's public `plot_size` keeps to that of the process's terminal."""

from textual_plotext import Plot


def sized_plot(width: int, height: int) -> Plot:
    plot = Plot()
    plot._set_size(width, height)  # as Textual's own wrapper does
    return plot
