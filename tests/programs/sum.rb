def add(a, b)
  a.zero? ? b : add(a - 1, b) + 1
end

if ARGV.empty?
  a, b = $stdin.read.split.map(&:to_i)
  puts add(a, b) * (2 / b)
else
  output, answer = ARGV.drop(1).map { |path| File.readlines(path).fetch(0) }
  raise "they differ" unless output == answer
end
