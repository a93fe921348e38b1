/** Small enough to follow one instruction at a time. Run with -Xint -XX:+TraceBytecodes -XX:LogOnly=Factorial::of. */
public class Factorial {
    static int of(int n) {
        int product = 1;
        for (; n > 1; n--) product *= n;
        return product;
    }

    public static void main(String[] args) {
        System.out.println(of(3));
    }
}
