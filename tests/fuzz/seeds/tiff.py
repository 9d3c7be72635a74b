"""Each kind of description, after the byte that shapes its file."""

PIXELS = 'DimensionOrder="XYZCT" SizeX="4" SizeY="3" SizeC="2" SizeZ="3" SizeT="1"'
UNITS = 'PhysicalSizeX="2" PhysicalSizeXUnit="&#197;" TimeIncrement="5" TimeIncrementUnit="ms"'
RUNS = "".join(
    f'<TiffData FirstC="{c}" IFD="{3 - 3 * c}" PlaneCount="3"><UUID>urn:1</UUID></TiffData>'
    for c in range(2)
)
LABEL = '<Image Name="label"><Pixels SizeX="4"><TiffData IFD="6"/></Pixels></Image>'
DESCRIPTIONS = [
    (6, "ImageJ=1\nchannels=2\nslices=3\norder=zct\nunit=um\nzunit=nm\nspacing=-2\n"),
    (1, "ImageJ=1\nimages=6\nframes=6\nfinterval=2\ntunit=ms\ncf=0\nc0=-32768\nc1=1\n"),
    (2, "ImageJ=1\ncf=7\nc0=1\nc1=2\nc2=3\nc3=4\nzeroclip=true\nvoxflow_labels=true\n"),
    (6, '{"shape": [2, 3, 3, 4], "axes": "TCYX"}'),
    (1, '{"shape": [5, 3, 4], "truncated": true}'),
    (6, f"<o:OME><o:Image><o:Pixels {PIXELS} {UNITS}><o:TiffData/></o:Pixels></o:Image></o:OME>"),
    (7, f'<OME UUID="urn:1"><Image><Pixels {PIXELS}>{RUNS}</Pixels></Image>{LABEL}</OME>'),
]


def seeds():
    for pages, text in DESCRIPTIONS:
        for flags in (0, 8 | 16):
            yield bytes([pages - 1 | flags]) + text.encode()
