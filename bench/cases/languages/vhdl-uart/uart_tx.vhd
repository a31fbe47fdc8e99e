-- UART transmitter, 8 data bits, optional even parity.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package uart_pkg is
  type tx_state_t is (IDLE, START_BIT, DATA_BITS, PARITY_BIT, STOP_BIT);
  subtype byte_t is std_logic_vector(7 downto 0);
  function even_parity(value : byte_t) return std_logic;
end package uart_pkg;

package body uart_pkg is
  function even_parity(value : byte_t) return std_logic is
    variable acc : std_logic := '0';
  begin
    for i in value'range loop
      acc := acc xor value(i);
    end loop;
    return acc;
  end function even_parity;
end package body uart_pkg;

library ieee;
use ieee.std_logic_1164.all;
use work.uart_pkg.all;

entity uart_tx is
  generic (
    CLK_HZ     : positive := 50_000_000;
    BAUD       : positive := 115_200;
    USE_PARITY : boolean  := true
  );
  port (
    clk   : in  std_logic;
    rst_n : in  std_logic;
    data  : in  byte_t;
    valid : in  std_logic;
    ready : out std_logic;
    txd   : out std_logic
  );
end entity uart_tx;

architecture rtl of uart_tx is
  constant DIVISOR : positive := CLK_HZ / BAUD;
  signal state   : tx_state_t := IDLE;
  signal counter : natural range 0 to DIVISOR - 1 := 0;
  signal tick    : std_logic := '0';
  signal shifter : byte_t := (others => '0');
  signal sent    : natural range 0 to 7 := 0;
  signal parity  : std_logic;
begin
  ready <= '1' when state = IDLE else '0';

  baud_gen : process (clk)
  begin
    if rising_edge(clk) then
      if state = IDLE or counter = DIVISOR - 1 then
        counter <= 0;
      else
        counter <= counter + 1;
      end if;
    end if;
  end process baud_gen;

  tick <= '1' when counter = DIVISOR - 1 else '0';

  fsm : process (clk, rst_n)
  begin
    if rst_n = '0' then
      state <= IDLE;
      txd   <= '1';
    elsif rising_edge(clk) then
      case state is
        when IDLE =>
          txd <= '1';
          if valid = '1' then
            shifter <= data;
            parity  <= even_parity(data);
            state   <= START_BIT;
          end if;
        when START_BIT =>
          txd <= '0';
          if tick = '1' then
            sent  <= 0;
            state <= DATA_BITS;
          end if;
        when DATA_BITS =>
          txd <= shifter(0);  -- LSB first
          if tick = '1' then
            shifter <= '0' & shifter(7 downto 1);
            if sent < 7 then
              sent <= sent + 1;
            elsif USE_PARITY then
              state <= PARITY_BIT;
            else
              state <= STOP_BIT;
            end if;
          end if;
        when STOP_BIT =>
          txd <= '1';
          if tick = '1' then
            state <= IDLE;
          end if;
      end case;
    end if;
  end process fsm;

  assert DIVISOR >= 4 report "baud rate is too high for this clock" severity failure;
end architecture rtl;
