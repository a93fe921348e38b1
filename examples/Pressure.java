/** The same values, with and without a call among them. Run with -XX:+PrintLIR -XX:LogOnly='Pressure::*Call'. */
public class Pressure {
    static int noCall(int a, int b) {
        int sum = a + b, product = a * b;
        return (sum ^ product) + a;
    }

    static int withCall(int a, int b) {
        int sum = a + b, product = a * b;
        return noCall(b, a) + (sum ^ product);
    }

    public static void main(String[] args) {
        int total = 0;
        for (int i = 0; i < 1_000; i++) total += withCall(i, 3);
        System.out.println(total);
    }
}
