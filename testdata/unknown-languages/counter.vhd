-- A counter with a reset.
entity counter is
  port (clk, reset : in bit; q : out integer);
end entity counter;

architecture rtl of counter is
  signal count : integer := 0;
begin
  tick : process (clk)
    variable step : integer := 1;
  begin
    if reset = '1' then
      count <= 0;
    elsif clk'event then
      count <= count + step;
    end if;
  end process tick;
  q <= count;
end rtl;
