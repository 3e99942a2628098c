import java.util.Scanner;

// As contestants write it: a Scanner, and a lambda.
public class Balls {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        java.math.BigInteger n = in.nextBigInteger();
        long a = in.nextLong(), b = in.nextLong();
        Runnable answer = () -> {
            long rest = n.mod(java.math.BigInteger.valueOf(a + b)).longValue();
            System.out.println(rest < a ? "Bob" : "Alice");
        };
        answer.run();
    }
}
