"""Things that draw themselves in a notebook."""


class Pictured:
    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        raise NotImplementedError

    def _repr_html_(self) -> str | None:
        from dos_edu.art.markup import picture_of

        svg = self._repr_svg_()
        return svg and str(picture_of(svg, str(self)))
