% The mean of each column, without the last row.
1;
function [m, n] = column_mean(a)
  n = size(a, 1);
  switch n
    case 0
      m = [];
    otherwise
      m = sum(a(1:end-1, :))' / n;
  end
end
for k = 1:3
  if k > 1, disp('it''s late'); end
  x = column_mean(eye(k));
end
