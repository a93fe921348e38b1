/** Calls one method more and more often. Run with -XX:+PrintCompilation to see when it is compiled, and why. */
public class WarmUp {
    static int collatzSteps(long n) {
        int steps = 0;
        for (; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return steps;
    }

    public static void main(String[] args) {
        int calls = 0;
        int longest = 0;
        for (int goal = 10; goal <= 100_000; goal *= 10) {
            while (calls < goal) longest = Math.max(longest, collatzSteps(++calls));
            System.out.println("after " + calls + " calls, the longest chain has " + longest + " steps");
        }
    }
}
