import sys
answer, output = (float(open(path).read()) for path in sys.argv[2:4])
print(float(abs(answer - output) <= float(sys.argv[4])))
