kernel void unpack(global const uint *restrict words, global uchar *restrict out, int4 layout,
                   uint flip)
{
    FOR_EACH_PIECE(p, layout)
        STORE_PIECE(uchar, out, p, layout,
                    WHERE(uchar, LANES_SET((words[p.word] ^ flip) >> p.x % 32), 1, 0));
}
