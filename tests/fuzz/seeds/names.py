"""A table of each tool."""

TABLES = [
    '# ITK-SNAP\n 0 0 0 0 0 0 0 "Clear Label"\r\n 1 255 0 0 0.5 1 1 "left lobe"\n',
    "1 Left-Cortex 205 62 78 0 # FreeSurfer\n-2 Tête 1 2 3 0 4\n",
    "1 1.0 0.5 0 liver\n",
    "1 Precentral_L 2001\n2 Precentral_R 2002\n",
    '1\tFrontal Pole\n2,"a"\n',
    "index\tname\tcolor\n1\tGray Matter\t#ff53bb\n2\tn/a\tn/a\n",
    "LabelValue,Name,Color_R,Color_G,Color_B,Type_CodeValue\n1,kidney,185,102,0.5,640\n",
    '[{"label": 1, "name": "a", "color": "#010203", "segment_layer": "0", "segment_id": "b"}]',
    '{"labels": {"background": 0, "liver": 1, "2": "spleen"}}',
    '<?xml version="1.0"?><CaretExtension><VolumeInformation><LabelTable><Label Key="1" Red="1" '
    'Green="0.5" Blue="0" Type_CodeValue="&lt;"><![CDATA[spleen]]></Label></LabelTable>'
    "</VolumeInformation></CaretExtension>",
]


def seeds():
    yield from (table.encode() for table in TABLES)
    yield bytes(range(256)) * 3
