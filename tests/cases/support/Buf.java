import java.io.ByteArrayOutputStream;
import java.util.List;

/** Big-endian bytes. */
final class Buf extends ByteArrayOutputStream {
    Buf u1(int v) { write(v); return this; }
    Buf u2(int v) { return u1(v >> 8).u1(v); }
    Buf u4(int v) { return u2(v >> 16).u2(v); }
    Buf u8(long v) { return u4((int) (v >> 32)).u4((int) v); }
    Buf put(Buf b) { write(b.buf, 0, b.count); return this; }
    Buf table(List<Buf> rows) { u2(rows.size()); for (Buf r : rows) put(r); return this; }
}
